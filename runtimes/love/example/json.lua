-- Reads JSON. Arrays count from 1, and null is nil.
local utf8 = require("utf8")

local json = {}

local ESCAPES = { ['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local HIGH_SURROGATES, LOW_SURROGATES, SURROGATES_END = 0xD800, 0xDC00, 0xE000
local SURROGATE_COUNT = 0x400 -- of each half
local FIRST_PAIRED_CODE = 0x10000

-- Each reader takes the text and an index, and returns a value and the index after it.
local read_value

local function fail(text, at, expected)
  local _, line_ends = text:sub(1, at - 1):gsub("\n", "")
  error(("line %d, byte %d: expected %s"):format(line_ends + 1, at, expected), 0)
end

local function skip_space(text, at)
  return text:find("[^ \t\r\n]", at) or #text + 1
end

local function read_code_unit(text, at)
  local digits = text:match("^\\u(%x%x%x%x)", at) or fail(text, at, "an escape such as \\n or \\u00e9")
  return tonumber(digits, 16), at + #"\\u0000"
end

local function read_escape(text, at)
  local plain = ESCAPES[text:sub(at + 1, at + 1)]
  if plain then return plain, at + 2 end
  local code, after = read_code_unit(text, at)
  if code >= HIGH_SURROGATES and code < LOW_SURROGATES then
    local low, after_low = read_code_unit(text, after)
    if low < LOW_SURROGATES or low >= SURROGATES_END then fail(text, after, "the second half of a surrogate pair") end
    code = FIRST_PAIRED_CODE + (code - HIGH_SURROGATES) * SURROGATE_COUNT + (low - LOW_SURROGATES)
    after = after_low
  end
  return utf8.char(code), after
end

local function read_string(text, at)
  if text:sub(at, at) ~= '"' then fail(text, at, "a string") end
  local parts = {}
  at = at + 1
  while true do
    local stop = text:find('["\\]', at) or fail(text, #text + 1, "a closing quote")
    table.insert(parts, text:sub(at, stop - 1))
    if text:sub(stop, stop) == '"' then return table.concat(parts), stop + 1 end
    parts[#parts + 1], at = read_escape(text, stop)
  end
end

local function read_key(text, at)
  local key, after = read_string(text, skip_space(text, at))
  after = skip_space(text, after)
  if text:sub(after, after) ~= ":" then fail(text, after, "a colon") end
  return key, after + 1
end

-- An array or an object, according to its closing bracket.
local function read_table(text, at, closer)
  local items, count = {}, 0
  at = skip_space(text, at + 1)
  if text:sub(at, at) == closer then return items, at + 1 end
  while true do
    count = count + 1
    local key = count
    if closer == "}" then key, at = read_key(text, at) end
    items[key], at = read_value(text, at)
    at = skip_space(text, at)
    local mark = text:sub(at, at)
    if mark == closer then return items, at + 1 end
    if mark ~= "," then fail(text, at, "a comma or " .. closer) end
    at = at + 1
  end
end

function read_value(text, at)
  at = skip_space(text, at)
  local first = text:sub(at, at)
  if first == "{" then return read_table(text, at, "}") end
  if first == "[" then return read_table(text, at, "]") end
  if first == '"' then return read_string(text, at) end
  local word = text:match("^[%w.+-]*", at)
  local after = at + #word
  if word == "true" then return true, after end
  if word == "false" then return false, after end
  if word == "null" then return nil, after end
  return word:find("^%-?%d[%d.eE+-]*$") and tonumber(word) or fail(text, at, "a value"), after
end

function json.parse(text)
  local value, after = read_value(text, 1)
  after = skip_space(text, after)
  if after <= #text then fail(text, after, "the end of the text") end
  return value
end

return json
