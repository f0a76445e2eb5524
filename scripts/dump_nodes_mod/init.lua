-- Writes the node definitions to the world's folder, then stops the server.

local encode = skink_dump.encode

local ENTITY_FIELDS = {
	"backface_culling", "collisionbox", "glow", "initial_sprite_basepos", "is_visible", "mesh",
	"spritediv", "textures", "use_texture_alpha", "visual", "visual_size", "wield_item",
}

-- The engine reads the definition itself, and then its initial_properties over that.
local function entities()
	local all = {}
	for name, definition in pairs(core.registered_entities) do
		local initial = definition.initial_properties
		all[name] = {}
		for _, field in ipairs(ENTITY_FIELDS) do
			local value = type(initial) == "table" and initial[field]
			if type(initial) ~= "table" or value == nil then
				value = definition[field]
			end
			all[name][field] = value
		end
	end
	return all
end

local USUAL_STACK = 99

local function image_name(image)
	image = type(image) == "table" and image.name or image
	return type(image) == "string" and image ~= "" and image or nil
end

-- How each is shown when it is held or dropped, where that is not simply as a node.
local function items()
	local all = {}
	for name, definition in pairs(core.registered_items) do
		local scale = type(definition.wield_scale) == "table" and definition.wield_scale or {}
		local item = {
			image = image_name(definition.wield_image) or image_name(definition.inventory_image),
			scale = (scale.x ~= 1 or scale.y ~= 1 or scale.z ~= 1) and next(scale) and scale or nil,
			stack_max = definition.stack_max ~= USUAL_STACK and definition.stack_max or nil,
		}
		all[name] = next(item) and item or nil
	end
	return all
end

local function dump()
	local nodes = {}
	for name, definition in pairs(core.registered_nodes) do
		local text = skink_dump.nodes[name] or skink_dump.encode_node(definition)
		table.insert(nodes, encode(name) .. ":" .. text)
	end
	local version = core.get_version()
	core.safe_file_write(core.get_worldpath() .. "/skink_nodes.json",
		('{"engine":%s,"mods":%s,"aliases":%s,"entities":%s,"items":%s,"nodes":{%s}}'):format(
			encode(version.project .. " " .. version.string), encode(skink_dump.mods),
			encode(core.registered_aliases), encode(entities()), encode(items()),
			table.concat(nodes, ",")))
	core.request_shutdown()
end

-- By the first step every mod has made its last change to the nodes.
core.after(0, dump)
