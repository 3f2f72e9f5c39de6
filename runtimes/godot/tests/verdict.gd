extends SceneTree
## Bakes the quest, and says what the toolbar shows for the verdict that the bake has kept, with and without its doubts.

const Job := preload("res://addons/hopgraph/bake/job.gd")
const Record := preload("res://addons/hopgraph/bake/record.gd")
const Verdict := preload("res://addons/hopgraph/editor/verdict.gd")


func _initialize() -> void:
	var job := Job.new("res://quest.tscn")
	while job.is_running():
		OS.delay_msec(20)
	var kept := Record.read("res://quest.hopgraph", "res://quest.tscn")
	for change: Dictionary in [{}, {"has_warnings": false}, {"unchecked": []}]:
		kept.merge(change, true)
		var names_it := "Not checked: there are too many keys" in Verdict.tooltip_of(kept)
		print("said ", JSON.stringify([Verdict.look_of(kept), names_it]))
	quit()
