UNWIND $rows AS row
CREATE (found:Group)
SET found = row, found += $stamp
