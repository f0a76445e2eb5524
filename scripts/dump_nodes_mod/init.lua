-- Writes the node definitions to the world's folder, then stops the server.

local encode = skink_dump.encode

local function dump()
	local nodes = {}
	for name, definition in pairs(core.registered_nodes) do
		local text = skink_dump.nodes[name] or skink_dump.encode_node(definition)
		table.insert(nodes, encode(name) .. ":" .. text)
	end
	local version = core.get_version()
	core.safe_file_write(core.get_worldpath() .. "/skink_nodes.json",
		('{"engine":%s,"mods":%s,"aliases":%s,"nodes":{%s}}'):format(
			encode(version.project .. " " .. version.string), encode(skink_dump.mods),
			encode(core.registered_aliases), table.concat(nodes, ",")))
	core.request_shutdown()
end

-- By the first step every mod has made its last change to the nodes.
core.after(0, dump)
