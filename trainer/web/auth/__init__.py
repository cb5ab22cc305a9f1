"""Who may use a server: tokens, certificates, invitations and rates."""
