"""Reading what users bring: folders, tables, label sheets and word lists, however they were saved."""
