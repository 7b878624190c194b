create table consultation (
  id bigint generated always as identity primary key,
  cluster text collate "C" not null references cluster,
  user_name text collate "C" not null,
  happened timestamptz not null,
  note text,
  author text not null,
  created timestamptz not null
);

create index consultation_by_user on consultation (cluster, user_name);

-- Each time that a user was told of a problem. Monthly statistics go to everybody, and are no such case.
create view contact as
select cluster, user_name, 'policy' as kind, policy, cast(null as bigint) as consultation, accepted as happened
from mail where policy is not null and user_name is not null and accepted is not null
union all
select digest.cluster, digest.user_name, 'digest', null, null, mail.accepted
from digest join mail on mail.id = digest.mail where digest.template = 'digest' and mail.accepted is not null
union all
select cluster, user_name, 'consultation', null, id, happened from consultation;
