-- What ended before this time is imported history, about which nobody is mailed.
alter table cluster add column known_since timestamptz not null default now();

-- Each cluster's part in a weekly or monthly mail to a user. It is committed with the mail.
create table digest (
  template text not null,
  user_name text collate "C" not null,
  cluster text collate "C" not null,
  period_from timestamptz not null,
  period_to timestamptz not null,
  mail bigint not null,
  opt_out_hash text unique,                -- of the secret in the mail's link
  primary key (template, user_name, cluster, period_from)
);

create index digest_by_mail on digest (mail);
create index digest_by_period on digest (template, period_to);

-- The periods whose mail is all in the outbox.
create table digest_round (
  template text not null,
  cluster text collate "C" not null,
  period_to timestamptz not null,
  primary key (template, cluster, period_to)
);

create table announced_suggestion (
  incident bigint primary key references incident on delete cascade
);

-- The users who want no monthly statistics, from any cluster.
create table opt_out (
  user_name text collate "C" primary key
);
