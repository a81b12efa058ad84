"""One module for each command, named after it, with a `command` function.

Every module here is imported at start-up, so each imports its heavy dependencies inside the function.
"""
