/* The codes of warnings. Users' programs go by the names and packed tables by the numbers, so add at the end.
 */
#ifndef PX_CODES_H
#define PX_CODES_H

/* clang-format off */
#define PX_EACH_CODE(X) \
    X(other, "A warning of another version of proffx") \
    X(ranks_lacking, "Some ranks of a recording have no file") \
    X(events_refused, "The machine did not offer or permit events of a recording") \
    X(ranks_unfinished, "Ranks of a recording were killed, crashed or still run") \
    X(ranks_idle, "Ranks of a recording ended no region") \
    X(ranks_unnumbered, "No launcher gave the recorded processes ranks") \
    X(recordings_left_out, "More than one process or job recorded for a rank") \
    X(recorder_warns, "The recording holds a warning about its markers or events") \
    X(multiplexed, "An event had to share a counter, so its counts are estimates") \
    X(never_counted, "An event never got a counter in some regions") \
    X(passed_over, "A file among those given was not read") \
    X(processes_left_out, "The files hold only some of the job's processes") \
    X(processes_unprinted, "The report prints rows for only some processes") \
    X(spawned_processes, "Processes started by MPI_Comm_spawn have no rows") \
    X(no_counters, "A file has times and MPI records, but no counters") \
    X(no_threads, "The program has threads, but the files do not tell them apart") \
    X(unconfirmed_format, "No real file has confirmed how proffx reads this format") \
    X(section_missing, "A text report lacks a section") \
    X(odd_line, "A line of a text report is not as expected") \
    X(profiler_warns, "The report holds a warning of the profiler itself") \
    X(one_cmg, "A workbook holds only one CMG and one region") \
    X(cmg_unknown, "A workbook does not say which CMG it holds") \
    X(rounded_counts, "A workbook has rounded its largest counts") \
    X(rows_left_out, "A sampling report lacks rows, so its totals are too low") \
    X(waiting_left_out, "The costs of a sampling report may not include waiting") \
    X(calls_mismatch, "Call counts do not add up to their totals") \
    X(mpi_bins_mismatch, "The size bins of an MPI function do not add up to its calls") \
    X(mixed_clocks, "The processes or the runs had different clocks") \
    X(mixed_timers, "The runs have timers of different frequencies") \
    X(vector_length_assumed, "The files give no vector length") \
    X(unknown_chip, "No known chip fits the files") \
    X(too_many_threads, "A process has more threads than the assumed chip has cores") \
    X(unpinned_threads, "Threads share a core, or change it between runs") \
    X(unlike_runs, "The runs seem to be of two builds or inputs") \
    X(unlike_rows, "The runs differ in their regions, processes or threads") \
    X(unlike_calls, "A figure combines runs whose call counts differ") \
    X(one_file, "The records are those of one file among several") \
    X(name_hidden, "Your definition hides a built-in name") \
    X(shared_cmg, "Each row shows the value of its whole CMG") \
    X(unlisted_event, "An event that the catalog lacks was added over threads") \
    X(cmg_lower_bound, "A CMG-wide count is a lower bound") \
    X(rescaled_share, "A share is scaled by the time of another run") \
    X(nothing_selected, "The selection has no data") \
    X(name_left_out, "A name cannot be answered from these files") \
    X(count_overflow, "A count does not fit 64 bits") \
    X(values_missing, "The files do not give all that some values need") \
    X(mpi_estimated, "MPI times are estimated from samples") \
    X(rates_added, "A throughput adds the rates of unequal processes") \
    X(values_reported, "The values are the profiler's own, not derived from counters") \
    X(traffic_of_chip, "Memory traffic is the whole chip's") \
    X(few_samples, "There are too few samples for the shares to mean much") \
    X(same_name, "Several procedures have one name") \
    X(graph_mismatch, "The call graphs and the cost table hold different samples") \
    X(no_call_graph, "The report has no call graph for what was asked") \
    X(mpi_rows_unlisted, "The MPI table has rows that the cost table lacks") \
    X(costliest_thread, "Each cost is that of one thread, so the rows have no total") \
    X(unoptimised, "Code was compiled without optimisation") \
    X(stale_listing, "A listing does not fit the profile or the source") \
    X(listing_cut, "A listing is cut short") \
    X(same_file_name, "Several compiled files or builds have one name") \
    X(no_loop_messages, "No compiler message is about a loop") \
    X(sources_missing, "None of the compiled files is among the sources given") \
    X(source_ambiguous, "Several source files could be the compiled one") \
    X(loop_unmatched, "A hot loop could not be joined to a compiled one") \
    X(unlike_jobs, "The jobs differ in their calls, work, size or machine") \
    X(unlike_kinds, "The jobs were measured with different profilers or formats") \
    X(regions_unpaired, "Each job has regions that the other lacks") \
    X(nothing_to_fold, "Only two profiles with samples have procedures to fold") \
    X(outlined_renumbered, "Outlined regions are renumbered between builds") \
    X(paired_by_line, "Loops or lines are paired by their line number") \
    X(gate_skipped, "The gate could not compare some regions") \
    X(gate_clock, "The gate passes regions that a lower clock can explain") \
    X(gate_noise, "The gate passes regions that noise could explain") \
    X(no_base, "The base job lacks a region") \
    X(scaling_assumed, "What strong or weak scaling assumes of the work") \
    X(repeats, "Jobs of equal size are taken as repeats") \
    X(unreadable, "Some profiles could not be read") \
    X(no_regions, "Some profiles have none of the chosen regions") \
    X(no_parameters, "Some profiles have no row in the sheet of parameters") \
    X(parameter_renamed, "A parameter has the name of a column or a metric") \
    X(sorted_as_versions, "A parameter is sorted as version numbers are") \
    X(figures_doubted, "'proffx check' has findings about these figures") \
    X(regions_undrawn, "Only the costliest regions are drawn") \
    X(stand_in, "A metric is computed from another counter than its usual one") \
    X(mixed_lines, "Compilers that ran side by side wrote into each other's lines") \
    X(untargeted, "The build is not made for the CPU") \
    X(events_left_out, "The samples are of several events, of which one is used") \
    X(weights_assumed, "Samples lack the period or the event that weighs them") \
    X(too_short, "Regions are too short for multiplexed events") \
    X(stat_repeats, "With -r, perf stat may print the last repeat and not the mean") \
    X(no_time, "The output of perf stat has no elapsed time") \
    X(idle_left_out, "Idle cores or threads, and those of the system, are left out") \
    X(cpu_unnamed, "The files do not name their CPU, so its events are not decoded") \
    X(nodes_assumed, "Each file is taken to be of a node of its own") \
    X(no_cycles, "A run does not count cycles")
/* clang-format on */

#define PX_CODE_CONSTANT(name, meaning) PX_W_##name,
typedef enum px_code { PX_EACH_CODE(PX_CODE_CONSTANT) PX_CODE_COUNT } px_code;

#endif
