"""What is uploaded to Lambda: `python -m dealt_infra.build [deploy]`."""
