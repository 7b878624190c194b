create table incident_reason (
  id text collate "C" primary key,
  reason_group text not null check (reason_group in ('emergency', 'mode-change', 'maintenance')),
  title text not null,
  built_in boolean not null default false,
  position integer generated always as identity
);

insert into incident_reason (id, reason_group, title, built_in)
select *, true from (values
  ('outdoor-heat', 'emergency', 'High outdoor temperature'),
  ('cooling-failure', 'emergency', 'Failure of the cooling'),
  ('power-limit', 'emergency', 'Limited power supply'),
  ('general-emergency', 'emergency', 'General emergency'),
  ('interconnect-degraded', 'emergency', 'Degraded interconnect'),
  ('mass-node-failure', 'emergency', 'Failure of many nodes'),
  ('login-node-trouble', 'emergency', 'Trouble with a login node'),
  ('scheduler-trouble', 'emergency', 'Trouble with the scheduler'),
  ('file-system-failure', 'emergency', 'Failure of a file system'),
  ('large-job-window', 'mode-change', 'Window for large jobs'),
  ('priority-project', 'mode-change', 'Priority for one project'),
  ('new-hardware', 'mode-change', 'New hardware being put to use'),
  ('lowered-limits', 'mode-change', 'Lowered limits'),
  ('interconnect-restricted', 'mode-change', 'Restricted use of the interconnect'),
  ('benchmarking', 'mode-change', 'Benchmark runs'),
  ('education', 'mode-change', 'Courses and training'),
  ('software-trial', 'mode-change', 'Trial of software'),
  ('system-software-update', 'maintenance', 'Update of system software'),
  ('file-system-change', 'maintenance', 'Work on a file system'),
  ('support-system-update', 'maintenance', 'Update of a supporting system'),
  ('disk-work', 'maintenance', 'Work on disks'),
  ('network-work', 'maintenance', 'Work on the network'),
  ('power-work', 'maintenance', 'Work on the power supply'),
  ('cooling-work', 'maintenance', 'Work on the cooling'),
  ('node-replacement', 'maintenance', 'Repair or replacement of nodes'),
  ('machine-room-work', 'maintenance', 'Work in the machine room')) as reason;

-- Written only under the cluster's lock. A deleted row stays, for its history and so that rules do
-- not suggest it again.
create table incident (
  id bigint generated always as identity primary key,
  cluster text collate "C" not null references cluster,
  status text not null check (status in ('suggested', 'confirmed', 'dismissed', 'deleted')),
  reason text collate "C" not null,        -- a rule may name one that is not in the list
  title text not null,
  description text,
  severity text not null,
  began timestamptz not null,
  ended timestamptz check (ended >= began),
  nodes text[] not null,                   -- empty for the whole cluster
  author text not null,
  created timestamptz not null,
  updated timestamptz not null,
  edited text[] not null default '{}',     -- the fields that a person has changed
  -- The rest is null unless a rule suggested it, and is what that rule found, whatever was edited.
  rule text,
  rule_set text,
  evidence text,                           -- JSON
  found_from timestamptz,
  found_to timestamptz,
  found_nodes text[]
);

create index incident_by_time on incident (cluster, began, id);
create index incident_confirmed on incident (cluster, began) where status = 'confirmed';
create index incident_by_finding on incident (cluster, found_to) where rule is not null;

create table incident_event (
  id bigint generated always as identity primary key,
  incident bigint not null references incident on delete cascade,
  happened timestamptz not null,
  actor text not null,
  action text not null,
  changes text not null                    -- JSON: the old and new value by field
);

create index incident_event_by_incident on incident_event (incident, id);

-- Each day, in UTC, on or near which a cluster has had jobs, outages or services.
create table suggestion_day (
  cluster text collate "C" not null,
  day date not null,
  due bigint,                              -- null once searched; a new number at each change
  retry timestamptz,                       -- after a fault, not before this
  primary key (cluster, day)
);

create sequence suggestion_due;
create index suggestion_day_due on suggestion_day (cluster, due) where due is not null;

insert into suggestion_day (cluster, day)
select distinct cluster, cast(listed_at at time zone 'UTC' as date) from job where month is not null;

-- What cluster rules found on a day. Findings that meet at midnight make one suggestion.
create table finding (
  id bigint generated always as identity primary key,
  cluster text collate "C" not null,
  day date not null,
  rule text not null,
  rule_set text not null,
  reason text not null,
  severity text not null,
  title text not null,
  began timestamptz not null,              -- as seen from that day, so it may lie outside it
  last_began timestamptz not null,         -- the start of its last event
  ended timestamptz not null,
  ongoing boolean not null,
  nodes text[] not null,
  evidence text not null                   -- JSON
);

create index finding_by_day on finding (cluster, day);
