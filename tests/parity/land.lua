-- On a server, grows some dry land, lists places to look from, and stops. In a client,
-- holds the player where the world's camera.json says, under a sky with no clouds or stars.

local REACH_NODES = 112
local DRY_HEIGHT = 8
local world = core.get_worldpath()

local function ground_at(x, z)
	local y = 60
	while y > -20 and core.get_node(vector.new(x, y, z)).name == "air" do
		y = y - 1
	end
	return vector.new(x, y, z)
end

local function survey(middle, random)
	local places = {}
	for _ = 1, 60 do
		local at = ground_at(middle.x + random:next(-40, 40), middle.z + random:next(-40, 40))
		local lamp = ground_at(at.x + random:next(-8, 8), at.z + random:next(-8, 8))
		if core.registered_nodes[core.get_node(lamp).name].walkable then
			core.set_node(lamp:offset(0, 1, 0), {name = "default:torch", param2 = 1})
		end
		if at.y > 1 then
			table.insert(places, {at.x, at.y + random:next(2, 12), at.z})
		end
	end
	core.safe_file_write(world .. "/places.json", core.write_json(places))
	core.request_shutdown()
end

if not core.is_singleplayer() then
	core.after(0, function()
		local middle = vector.zero()
		while (core.get_spawn_level(middle.x, 0) or 0) < DRY_HEIGHT do
			middle.x = middle.x + 16
		end
		local low = middle:offset(-REACH_NODES, -32, -REACH_NODES)
		core.emerge_area(low, middle:offset(REACH_NODES, 127, REACH_NODES), function(_, _, left)
			if left == 0 then
				core.after(2, survey, middle, PcgRandom(1))
			end
		end)
	end)
end

core.register_globalstep(function()
	for _, player in ipairs(core.get_connected_players()) do
		local file = io.open(world .. "/camera.json")
		local camera = core.parse_json(file:read("*a"))
		file:close()
		player:set_physics_override({gravity = 0, speed = 0})
		player:set_properties({eye_height = 0, visual_size = {x = 0, y = 0}})
		player:hud_set_flags({hotbar = false, crosshair = false, wielditem = false})
		player:set_sky({clouds = false})
		player:set_sun({sunrise_visible = false})
		player:set_stars({visible = false})
		player:set_lighting({shadows = {intensity = 0.33}})
		player:set_pos(vector.new(unpack(camera.eye)))
		player:set_look_horizontal(math.rad(camera.yaw))
		player:set_look_vertical(-math.rad(camera.pitch))
		player:set_fov(camera.fov)
	end
end)
