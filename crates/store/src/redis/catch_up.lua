-- Reads what some entries of the backup's journal name, all at one instant.
-- KEYS: the journal. ARGV: the backup's mark, its index, and the first and last index to read.
-- Gives the count of entries, and a list with {entry, type, milliseconds to live, content} for each.

if redis.call('LINDEX', KEYS[1], ARGV[2]) ~= ARGV[1] then
  return redis.error_reply('the backup stalled or Redis restarted, so take it again')
end

local entries = redis.call('LRANGE', KEYS[1], ARGV[3], ARGV[4])
local answers, seen = {}, {}
for _, entry in ipairs(entries) do
  if not seen[entry] then
    seen[entry] = true
    local set, member = string.match(entry, '^([^\n]*)\n(.*)$')
    local key = set or entry
    local kind = redis.call('TYPE', key).ok
    local content = false
    if member then
      content = redis.call('ZSCORE', key, member)
    elseif kind == 'string' then
      content = redis.call('GET', key)
    elseif kind == 'hash' then
      content = redis.call('HGETALL', key)
    elseif kind == 'zset' then
      content = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
    end
    answers[#answers + 1] = { entry, kind, redis.call('PTTL', key), content }
  end
end
return { #entries, answers }
