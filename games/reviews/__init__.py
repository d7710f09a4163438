"""Reviews of boards, which the solver computes in a child process and the database keeps."""
