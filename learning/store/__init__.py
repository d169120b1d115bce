"""The workspace: its schema and migrations, and the sites, views and lessons in it."""
