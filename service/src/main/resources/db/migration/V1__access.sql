create table token (
  id bigint generated always as identity primary key,
  name text not null,
  role text not null check (role in ('admin', 'support', 'portal', 'ingest', 'user')),
  user_name text collate "C",
  sha256 text collate "C" not null unique,
  created timestamptz not null,
  check ((role = 'user') = (user_name is not null))
);

create table login (
  name text collate "C" primary key,
  role text not null check (role in ('admin', 'support', 'portal', 'ingest', 'user')),
  user_name text collate "C",
  bcrypt text not null,
  created timestamptz not null,
  check ((role = 'user') = (user_name is not null))
);

create table account_leader (
  cluster text collate "C" not null,
  account text collate "C" not null,
  user_name text collate "C" not null,
  primary key (cluster, account, user_name)
);

create index account_leader_by_user on account_leader (user_name);
