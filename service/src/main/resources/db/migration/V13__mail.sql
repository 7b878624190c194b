-- The outbox, and the record of what was sent. A letter to the administrators has a row for each channel.
create table mail (
  id bigint generated always as identity primary key,
  key text collate "C" not null,
  channel text not null default 'smtp' check (channel in ('smtp', 'webhook')),
  template text collate "C" not null,
  cluster text collate "C" not null,
  user_name text collate "C",              -- null for the administrators
  policy text collate "C",
  state text not null check (state in ('waiting', 'accepted', 'failed', 'withdrawn')),
  queued timestamptz not null,
  accepted timestamptz,
  message_id uuid not null default gen_random_uuid(),
  content text not null default '{}',      -- JSON: the values, with secrets blanked
  secret_content text check (secret_content is null or state = 'waiting'),
  bulk boolean generated always as (policy is null and user_name is not null) stored,
  due timestamptz,
  expires timestamptz,
  tries integer not null default 0,
  stalled boolean not null default false,  -- the last try met a fault
  address text,
  subject text,
  body text,
  error text,
  unique (key, channel)
);

create index mail_due on mail (channel, bulk, due, id) where state = 'waiting';
create index mail_expiring on mail (expires) where state = 'waiting';
create index mail_by_user on mail (user_name, cluster, id);

-- Only the templates that a site has edited.
create table mail_template (
  name text collate "C" primary key,
  subject text not null,
  body text not null,
  html text not null,
  edited timestamptz not null,
  edited_by text not null
);
