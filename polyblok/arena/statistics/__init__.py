"""What the games tell, and how sure that is."""
