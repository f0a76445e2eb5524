-- A node's definition, or any other value, as JSON.

local FIELDS = {
	"alpha", "color", "connect_sides", "connects_to", "damage_per_second", "description",
	"drawtype", "groups", "leveled", "leveled_max", "light_source", "liquid_alternative_flowing",
	"liquid_alternative_source", "liquid_range", "liquid_viscosity", "liquidtype", "mesh",
	"node_box", "palette", "paramtype", "paramtype2", "place_param2",
	"post_effect_color", "sounds", "sunlight_propagates",
	"use_texture_alpha", "visual_scale", "walkable", "waving",
}
local DEEPEST_TABLE = 6 -- a table may hold itself

local function quote(text)
	return '"' .. text:gsub('[%c"\\]', function(character)
		return ("\\u%04x"):format(character:byte())
	end) .. '"'
end

-- The engine's own encoder gives up on a function, and on a table with both a list and names.
-- This one gives nil for what JSON cannot hold.
local function encode(value, depth)
	local kind = type(value)
	if kind == "string" then
		return quote(value)
	elseif kind == "boolean" or (kind == "number" and math.abs(value) < math.huge) then
		return tostring(value)
	elseif kind ~= "table" or depth > DEEPEST_TABLE then
		return nil
	end
	local members, elements, count = {}, {}, 0
	for key, item in pairs(value) do
		local text = encode(item, depth + 1)
		if text then
			count = count + 1
			members[count] = quote(tostring(key)) .. ":" .. text
			elements[key] = text
		end
	end
	local list = {}
	for index, text in ipairs(elements) do
		list[index] = text
	end
	if count > 0 and #list == count then
		return "[" .. table.concat(list, ",") .. "]"
	end
	return "{" .. table.concat(members, ",") .. "}"
end

-- Before 5.16, the engine took a list's values under any keys.
local major, minor = core.get_version().string:match("(%d+)%.(%d+)")
local values_of = tonumber(major) * 100 + tonumber(minor) < 516 and pairs or ipairs

-- The engine takes a number for a texture's name. string.gsub() often leaves one in the list.
local function as_tiles(list)
	local tiles = {}
	for _, tile in values_of(type(list) == "table" and list or {}) do
		tiles[#tiles + 1] = type(tile) == "number" and tostring(tile) or tile
	end
	return tiles[1] ~= nil and tiles or nil
end

local function encode_node(definition)
	local fields = {}
	for _, field in ipairs(FIELDS) do
		fields[field] = definition[field]
	end
	for _, field in ipairs({"tiles", "overlay_tiles", "special_tiles"}) do
		fields[field] = as_tiles(definition[field])
	end
	return encode(fields, 2)
end

return function(value)
	return encode(value, 0)
end, encode_node
