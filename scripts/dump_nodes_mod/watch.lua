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

	-- Some nodes, such as Minetest Game's TNT, are there by default only for a single player.
	function core.is_singleplayer()
		return true
	end
end

table.insert(skink_dump.mods, core.get_current_modname())
