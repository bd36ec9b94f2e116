"""`gamecore teach`: the site, served to a class that its teacher follows live."""
