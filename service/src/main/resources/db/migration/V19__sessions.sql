create table console_session (
  sha256 text collate "C" primary key,
  name text collate "C" not null,
  role text not null check (role in ('admin', 'support', 'portal', 'user')),
  user_name text collate "C",
  -- For a local login, the SHA-256 of its bcrypt hash: the session holds only while that is the same.
  password_mark text,
  created timestamptz not null,
  seen timestamptz not null,
  check ((role = 'user') = (user_name is not null))
);

create index console_session_by_name on console_session (name);
create index console_session_by_created on console_session (created);
