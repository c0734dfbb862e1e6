"""From a file as it was downloaded to a table whose columns have roles and kinds."""
