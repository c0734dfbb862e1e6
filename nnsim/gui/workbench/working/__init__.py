"""Working and Check my working: a run as a table, for every kind that has one."""
