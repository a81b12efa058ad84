"""The PAN layout, author corpora, synthesis and audit."""
