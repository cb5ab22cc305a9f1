"""Who may use a server: tokens, certificates, join links and rates."""
