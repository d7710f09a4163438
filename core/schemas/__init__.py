"""The OpenAPI and AsyncAPI documents, made from the definitions that the server runs on."""
