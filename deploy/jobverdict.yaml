# The settings of jobverdict. To use one, remove the "#" before it and before the keys above it.
# The values are examples. Then check and apply them:
#
#   sudo -u jobverdict jobverdict doctor
#   sudo systemctl restart jobverdict
#
# A misspelt key or a bad value stops the start. Times take a unit: 30s, 5m, 2d.
# A key that ends in -file names a file with a secret, which the user jobverdict must be able to read.
# The pages named below are in docs/, which the packages put in /usr/share/doc/jobverdict.

# Where to listen. Beyond 127.0.0.1, put a proxy with TLS in front (production.md).
#server:
#  address: 127.0.0.1
#  port: 8080

jobverdict:
  # Holds the embedded PostgreSQL.
  data-dir: /var/lib/jobverdict

  # An external PostgreSQL in its place (service.md). The file holds one line:
  # postgresql://user:password@host:5432/database?sslmode=verify-full
#  database-url-file: /etc/jobverdict/database-url

  # Where users reach the service. Links in mails begin with it.
#  public-url: https://jobverdict.example.org

  # The clusters to follow (sources.md). Use the ClusterName of slurm.conf.
#  clusters:
#    alpha:
#      timezone: Europe/Berlin
      # With Slurm's commands on this machine. For ssh or slurmrestd, see slurm.md.
#      slurm:
#        enabled: true
#        backfill: 30d
      # Series that an exporter has collected (outside-series.md). Telegraf needs no setting here.
#      prometheus:
#        url: http://prometheus.example.org:9090

  # Lets users of the cluster run "jobverdict explain" without a token (access.md).
#  munge:
#    enabled: true

  # Warnings and digests (mail.md). Users get none until a policy is armed or a digest is on.
#  mail:
#    from: HPC Support <hpc@example.org>
#    admins: [hpc-admins@example.org]
#    address-pattern: "{user}@example.org"
#    smtp:
#      host: smtp.example.org
#      security: starttls
#      user: jobverdict
#      password-file: /etc/jobverdict/smtp-password

  # A weekly mail to users whose finished jobs wasted much (digests.md).
#  digests:
#    weekly: true
#    timezone: Europe/Berlin

  # How often running jobs are judged, and how many may be cancelled in an hour (actions.md).
#  evaluations:
#    running-interval: 10m
#  actions:
#    hourly-cap: 10

  # Who can sign in to the console, beside local logins, and which proxy is believed (access.md).
#  sign-in:
#    ldap:
#      url: ldaps://ldap.example.org
#      base: ou=people,dc=example,dc=org
#      group-base: ou=groups,dc=example,dc=org
#    groups:
#      admin: [hpc-admins]
#      support: [helpdesk]
#    proxy:
#      addresses: [127.0.0.1]
