"""What the HTTP functions share: reading a request, knowing its caller, and answering errors."""
