"""The OpenAPI and AsyncAPI documents, generated from the functions' routes and models."""
