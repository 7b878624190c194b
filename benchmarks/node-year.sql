-- The rows that a year of five-minute polls leaves, for the nodes that the first snapshot named.
create function pg_temp.ms(at timestamptz) returns bigint language sql immutable
  as 'select 1000 * date_part(''epoch'', at)::bigint';
set timezone = 'UTC';

create temp table month as
select number, pg_temp.ms(first) as first, pg_temp.ms(first + interval '1 month') as next
from generate_series(timestamptz '2025-01-01', '2025-12-01', '1 month') with ordinality as months(first, number);

-- The poller is away for the last 3 hours of each month but December.
create temp table stretch as select kind, nodes from observed_stretch where cluster = 'big';
delete from observed_stretch where cluster = 'big';
insert into observed_stretch
select 'big', kind, first, case when number = 12 then next else next - 3900000 end, nodes from month, stretch;
insert into node_poll
select cluster, poll, states, reasons, partitions
from node_poll, month, generate_series(first, next - case when number = 12 then 300000 else 3 * 3600000 + 300000 end, 300000) poll
where cluster = 'big'
on conflict do nothing;

-- Each node fails once a month, for 10 minutes to 12 hours. Twice, all are in maintenance for 8 hours.
select setseed(0.5);
insert into outage (cluster, node, valid_from, valid_to, seen_until, start_seen, ended, maintenance, reason)
select 'big', node, start, start + length, start + length, true, true, maintenance, reason
from (select node, first + 300000 * (288 + floor(random() * 288 * 20))::bigint as start,
        300000 * (2 + floor(random() * 143))::bigint as length, false as maintenance,
        case when random() < 0.9 then 'fault ' || floor(random() * 500) end as reason
      from month, generate_series(0, 9999) node
      union all
      select node, first + 22 * 86400000::bigint, 8 * 3600000, true, null
      from month, generate_series(0, 9999) node where number in (4, 10)) planned
order by start;

create temp view edge as
select valid_from as at, node, case when maintenance then 'maintenance' else 'down' end as condition, reason from outage
union all
select valid_to, node, '', case when reason is not null then '' end from outage;
insert into node_condition select at, node, 'big', condition from edge;
insert into node_reason select at, node, 'big', reason from edge where reason is not null;
insert into node_state select at, node, 'big', coalesce(nullif(condition, ''), 'idle') from edge;

-- In the last days, every node that is up changes between idle and allocated each hour.
insert into node_state
select at, node, 'big', case when hour % 2 = 0 then 'allocated' else 'idle' end
from generate_series(0, 9999) node, generate_series(1, 24 * $DAYS) hour,
  lateral (select pg_temp.ms('2026-01-01') - 3600000::bigint * hour + 300000 * (node % 12) as at) flip
where not exists (select from outage where outage.node = node.node and at between valid_from and valid_to)
on conflict do nothing;

-- Every outage has ended, so of the last values only the states differ from the first snapshot's.
update node_latest set changed = pg_temp.ms('2026-01-01'), by_number = (
  select json_agg((select value from node_state where cluster = 'big' and node = number order by valid_from desc limit 1) order by number)
  from generate_series(0, 9999) number)
where cluster = 'big' and track = 'STATE';
insert into node_latest select 'big', track, pg_temp.ms('2026-01-01'), '[]' from unnest(array['CONDITION', 'REASON']) track;
analyze;
