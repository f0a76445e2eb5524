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

local function item_images()
	local images = {}
	for name, definition in pairs(core.registered_items) do
		for _, field in ipairs({"inventory_image", "wield_image"}) do
			local image = definition[field]
			image = type(image) == "table" and image.name or image
			images[name] = type(image) == "string" and image ~= "" and image or images[name]
		end
	end
	return images
end

local function dump()
	local nodes = {}
	for name, definition in pairs(core.registered_nodes) do
		local text = skink_dump.nodes[name] or skink_dump.encode_node(definition)
		table.insert(nodes, encode(name) .. ":" .. text)
	end
	local version = core.get_version()
	core.safe_file_write(core.get_worldpath() .. "/skink_nodes.json",
		('{"engine":%s,"mods":%s,"aliases":%s,"entities":%s,"item_images":%s,"nodes":{%s}}'):format(
			encode(version.project .. " " .. version.string), encode(skink_dump.mods),
			encode(core.registered_aliases), encode(entities()), encode(item_images()),
			table.concat(nodes, ",")))
	core.request_shutdown()
end

-- By the first step every mod has made its last change to the nodes.
core.after(0, dump)
