"""One seat's whole interface to a table, in plain data: views, menus, completion, previews, odds and commands."""
