-- Registers the nodes, and holds the player where the world's camera.json says.

local function read(path)
	local file = io.open(path)
	local value = file and core.parse_json(file:read("*a"))
	return value, file and file:close()
end

for name, definition in pairs((read(core.get_modpath("parity") .. "/nodes.json"))) do
	core.register_node(name, definition)
end

core.register_on_joinplayer(function(player)
	player:set_physics_override({gravity = 0, speed = 0})
	player:set_properties({eye_height = 0})
	player:hud_set_flags({hotbar = false, healthbar = false, crosshair = false, wielditem = false})
	player:set_sky({type = "plain", base_color = "#808080", clouds = false})
	player:set_sun({visible = false, sunrise_visible = false})
	player:set_moon({visible = false})
	player:override_day_night_ratio(1)
end)

core.register_globalstep(function()
	local camera = read(core.get_worldpath() .. "/camera.json")
	for _, player in ipairs(core.get_connected_players()) do
		player:set_pos(vector.new(unpack(camera.eye)))
		player:set_look_horizontal(math.rad(camera.yaw))
		player:set_look_vertical(-math.rad(camera.pitch))
		player:set_fov(camera.fov)
	end
end)
