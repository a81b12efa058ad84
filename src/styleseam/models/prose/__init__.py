"""The `prose` scorer: each candidate passage against the rest of its text."""
