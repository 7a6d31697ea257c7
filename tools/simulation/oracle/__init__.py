"""What must always be true, judged without the product's rules, receipts or jobs."""
