-- Every version of every policy, for ever: an action names the version that caused it.
create table policy_version (
  id text collate "C" not null,
  version integer not null,
  happened timestamptz not null,
  actor text not null,
  action text not null check (action in ('create', 'edit', 'arm', 'disarm', 'delete')),
  policy text not null,                    -- JSON: the policy after the change
  primary key (id, version)
);

create view policy as
select id, version, policy
from (select distinct on (id) * from policy_version order by id, version desc) latest
where action <> 'delete';

insert into policy_version
select id, 1, now(), 'jobverdict', 'create', json_build_object(
  'id', id, 'title', title, 'clusters', '[]'::json, 'conclusions', json_build_array(conclusion), 'partitions', '[]'::json,
  'minimumRunTime', 'PT1H', 'window', 'PT1H', 'exempt', '{"users": [], "accounts": [], "qos": [], "reservations": []}'::json,
  'warnings', warnings, 'grace', 'PT1H', 'cancel', true, 'ownerMayKeep', true, 'enabled', true, 'armed', false, 'version', 1)
from (values ('idle-gpus', 'Idle GPUs', 'no-gpu-use', 2),
             ('idle-interactive', 'Idle interactive allocations', 'idle-interactive', 1))
  as shipped (id, title, conclusion, warnings);
