"""All of the SQL. Each function takes the `Sql` of a transaction that its caller opened."""
