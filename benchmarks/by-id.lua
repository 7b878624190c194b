-- For wrk: asks for random jobs. Arguments: the last job's number, and how many there are.
local last, jobs

function init(args)
  last, jobs = tonumber(args[1]), tonumber(args[2])
  math.randomseed(os.time())
end

function request()
  return wrk.format(nil, string.format("%s/%d", wrk.path, last - 10 * math.random(0, jobs / 10 - 1)))
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format("rate %f p99 %f failures %d", summary.requests / summary.duration * 1e6, latency:percentile(99) / 1000,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
