# /etc/jobverdict/jobverdict.yaml, the same on both replicas. docs/replicas.md has the steps.
# Add the site's clusters, mail and sign-in to both alike: either replica may get any task.

server:
  # Let only the proxy through the firewall, since this leg has no TLS.
  address: 0.0.0.0
  port: 8080

jobverdict:
  # postgresql://jobverdict:PASSWORD@db.example.org:5432/jobverdict?sslmode=verify-full
  database-url-file: /etc/jobverdict/database-url
  public-url: https://jobverdict.example.org
  sign-in:
    proxy:
      addresses: [10.0.0.5]
