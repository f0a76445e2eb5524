-- Registers the garden's nodes and lights it. Then makes the edits in the world's edits.json, one
-- at a time, since the server sends whole blocks in place of many at once.

local function read(path)
	local file = io.open(path)
	local value = file and core.parse_json(file:read("*a"))
	return value, file and file:close()
end

for name, definition in pairs((read(core.get_modpath("garden") .. "/nodes.json"))) do
	core.register_node(":" .. name, definition)
end

core.after(0, function()
	local low, high = vector.new(-16, -16, 0), vector.new(15, 15, 31)
	core.load_area(low, high)
	core.fix_light(low, high)
end)

local made = 0
core.register_globalstep(function()
	local edit = (read(core.get_worldpath() .. "/edits.json") or {})[made + 1]
	if edit then
		made = made + 1
		local place = vector.new(unpack(edit.at))
		if edit.name == "air" then
			core.remove_node(place)
		else
			core.set_node(place, {name = edit.name, param2 = edit.param2})
		end
	end
end)
