-- Versions share the files that they have in common.
create table rule_file (
  hash text collate "C" primary key,       -- SHA-256 of the text
  text text not null
);

-- The built-in rules of each release that has run here.
create table built_in_rules (
  id integer generated always as identity primary key,
  files jsonb not null                     -- hash by path
);

-- A row never changes.
create table rule_set (
  version integer generated always as identity primary key,
  base integer references rule_set,
  built_in integer not null references built_in_rules,  -- the latest that it has taken in
  author text not null,
  message text not null,
  created timestamptz not null,
  files jsonb not null                     -- hash by path
);

-- The latest row names the active version.
create table publication (
  id bigint generated always as identity primary key,
  version integer not null references rule_set,
  author text not null,
  published timestamptz not null
);

create index publication_by_version on publication (version, id);

create table dispute (
  id bigint generated always as identity primary key,
  cluster text collate "C" not null references cluster,
  job_id text collate "C" not null,
  submit timestamptz,                      -- with start, tells the run from others of its id
  start timestamptz,
  user_name text collate "C",              -- the job's owner
  conclusion text not null,
  rule_set text not null,
  author text not null,
  comment text not null,
  created timestamptz not null,
  status text not null check (status in ('open', 'accepted', 'rejected')),
  decided_by text,
  decided timestamptz,
  answer text
);

create index dispute_by_job on dispute (cluster, job_id);

alter table job add column excuse text;
update job set excuse = substring(verdict from '"excuse":\{"id":"([^"]*)"') where outcome = 'excused';

create table audit (
  id bigint generated always as identity primary key,
  happened timestamptz not null,
  actor text not null,
  action text not null,
  subject text not null,
  detail text not null
);
