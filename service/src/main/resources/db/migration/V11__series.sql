-- Series are kept by node and hour; data is a Block. Times are seconds since 1970.

-- Writers and the roll-up lock this row first.
create table series_hour (
  cluster text not null,
  node text not null,
  hour bigint not null,
  readings bigint not null,
  -- Hashes of one in 256 of its series, by which they are counted.
  sample int[] not null,
  -- When to roll it up. Null while the inbox has nothing of it.
  due bigint,
  rolled_up bigint,
  primary key (cluster, node, hour)
) with (fillfactor = 70);
create index series_hour_due on series_hour (due) where due is not null;

-- What each write brought, until the hour is rolled up.
create table series_inbox (
  cluster text not null,
  node text not null,
  hour bigint not null,
  data bytea not null
) with (toast_tuple_target = 8160);
create index series_inbox_hour on series_inbox (cluster, node, hour);
-- Blocks are compressed already.
alter table series_inbox alter data set storage external;

-- The tiers are partitioned by the time of the roll-up, which is later than the hour, so no time
-- that a sender names can make a partition.
create table series_raw (
  cluster text not null,
  node text not null,
  hour bigint not null,
  rolled_up bigint not null,
  -- The seconds that one figure stands for; 0 for readings.
  step int not null,
  -- Whether these are only the readings that came after the hour's first ones had expired.
  partial boolean not null,
  data bytea not null,
  primary key (cluster, node, hour, rolled_up)
) partition by range (rolled_up);
alter table series_raw alter data set storage external;

create table series_fine (like series_raw including all) partition by range (rolled_up);
create table series_coarse (like series_raw including all) partition by range (rolled_up);
