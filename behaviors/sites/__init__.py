"""The leaves that teach, practise and work a site."""
