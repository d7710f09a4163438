"""What both apps need from the running process: the clock, threads, notices and rate limits."""
