extends SceneTree
## Bakes the quest, and says what the toolbar shows for it, with and without its doubts.

const Job := preload("res://addons/hopgraph/bake/job.gd")
const Verdict := preload("res://addons/hopgraph/editor/verdict.gd")


func _initialize() -> void:
	var job := Job.new("res://quest.tscn")
	while job.is_running():
		OS.delay_msec(20)
	for change: Dictionary in [{}, {"has_warnings": false}, {"unchecked": []}]:
		job.sign_off.merge(change, true)
		var names_it := "Not checked: there are too many keys" in Verdict.tooltip_of(job.sign_off)
		print("said ", JSON.stringify([Verdict.look_of(job.sign_off), names_it]))
	quit()
