-- Times in these tables are milliseconds since 1970, as in the arithmetic that reads them. A set of
-- nodes is a bit map of their numbers. Writers hold the cluster's lock.

-- Nodes and named services, each kind numbered from 0.
create table node (
  cluster text collate "C" not null references cluster,
  kind text not null check (kind in ('node', 'service')),
  name text collate "C" not null,
  number integer not null,
  primary key (cluster, kind, name)
);

-- Raw snapshots, which expire. Nothing else depends on them.
create table snapshot (
  id bigint generated always as identity primary key,
  cluster text collate "C" not null references cluster,
  at bigint not null,
  digest bytea not null,
  received bigint not null,
  source text not null,
  parser_version integer not null,
  timezone text not null,                  -- in which its times were read
  partial boolean not null,
  nodes integer not null,
  allocated integer not null,
  idle integer not null,
  down integer not null,
  other integer not null,
  events integer not null,
  bytes integer not null,
  gzipped bytea not null,
  unique (cluster, at, digest)
);
alter table snapshot alter gzipped set storage external;
create index snapshot_by_age on snapshot (received);

create table node_set (
  id bigint generated always as identity primary key,
  digest bytea not null unique,
  nodes bytea not null
);

-- Of which nodes each moment's snapshots told what, as ids of node_set. A late snapshot finds here
-- where each node's next report is.
create table node_poll (
  cluster text collate "C" not null,
  at bigint not null,
  states bigint,
  reasons bigint,
  partitions bigint,
  services bigint,
  primary key (cluster, at)
);

-- Stretches in which the same nodes were observed. Those of one kind do not overlap.
create table observed_stretch (
  cluster text collate "C" not null,
  kind text not null check (kind in ('node', 'service', 'complete', 'events')),
  valid_from bigint not null,
  valid_to bigint not null,
  nodes bytea not null,
  primary key (cluster, kind, valid_to)
);

-- Intervals: a value holds until the node's next row, wherever the node was observed. There is a row
-- only where a report differs from the one before.
create table node_state (
  valid_from bigint not null,
  node integer not null,
  cluster text collate "C" not null,
  value text not null,
  primary key (cluster, node, valid_from)
);
create table node_condition (like node_state including all);
create table node_reason (like node_state including all);
create table node_partitions (like node_state including all);
create table service_state (like node_state including all);

-- Derived from each of those tables: the last value of every node, as a JSON array.
create table node_latest (
  cluster text collate "C" not null,
  track text not null,
  changed bigint not null,                 -- no row of the track is later
  by_number text not null,
  primary key (cluster, track)
);

create table node_event (
  cluster text collate "C" not null,
  node integer not null,
  valid_from bigint not null,
  state text not null,
  reason text not null,
  valid_to bigint not null,                -- until it has ended, the latest list that had it
  ended boolean not null,
  primary key (cluster, node, valid_from, state)
);

-- Derived from the tables above, so that availability and correlation need read none of them.
create table outage (
  valid_from bigint not null,
  valid_to bigint not null,
  seen_until bigint not null,
  node integer not null,
  start_seen boolean not null,
  ended boolean not null,
  maintenance boolean not null,            -- this and the reason are those of its first spell
  cluster text collate "C" not null,
  reason text,
  spells text,                             -- JSON, if there are several
  primary key (cluster, node, valid_from)
);
create index outage_by_start on outage (cluster, valid_from, node);
create index outage_by_end on outage (cluster, valid_to, valid_from);
