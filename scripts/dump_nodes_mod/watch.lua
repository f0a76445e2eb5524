-- Every mod runs this first. It notes the order in which they load, and each node as the engine
-- copies it: a mod may then change its table, or use it again for another node.

if not rawget(_G, "skink_dump") then
	local encode, encode_node = dofile(core.get_modpath("skink_dump") .. "/encode.lua")
	local nodes = {}
	rawset(_G, "skink_dump", {mods = {}, nodes = nodes, encode = encode, encode_node = encode_node})

	local function note(name)
		local definition = core.registered_nodes[name]
		nodes[name] = definition and encode_node(definition)
	end

	local function watch(call)
		local original = core[call]
		core[call] = function(name, ...)
			local result = original(name, ...)
			name = name:gsub("^:", "")
			note(rawget(core.registered_items, name) and name or core.registered_aliases[name] or name)
			return result
		end
	end
	watch("register_item")
	watch("override_item")

	-- A mod may make media as it loads. The dump's reader finds it in this folder.
	local add_media, folder = core.dynamic_add_media, core.get_worldpath() .. "/skink_media/"
	function core.dynamic_add_media(options, ...)
		local is_added = add_media(options, ...)
		if is_added and type(options) == "table" then
			local file = options.filepath and io.open(options.filepath, "rb")
			local name = (options.filename or options.filepath):match("[^/\\]*$")
			core.mkdir(folder)
			core.safe_file_write(folder .. name, file and file:read("*a") or options.filedata or "")
			if file then
				file:close()
			end
		end
		return is_added
	end

	-- Some nodes, such as Minetest Game's TNT, are there by default only for a single player.
	function core.is_singleplayer()
		return true
	end
end

table.insert(skink_dump.mods, core.get_current_modname())
