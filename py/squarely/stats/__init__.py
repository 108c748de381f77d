"""What a least-squares solution says about the data."""
