<?xml version="1.0" encoding="UTF-8"?>
<!-- Synthetic. -->
<profile type="fipp" version="4.2.5" output_version="1.0">
<environment>
<type_of_program program="MPI+Thread(OpenMP)"/><coordinate x="2" y="0" z="0"/>
<spawn id="0">
<process id="1"><sampling_interval unit="ms">200</sampling_interval><frequency unit="MHz">2000</frequency></process>
<process id="0"><sampling_interval unit="ms">100</sampling_interval><frequency unit="MHz">-</frequency></process>
</spawn>
</environment>
<information item="time"><spawn id="0">
<process id="0"><thread id="0"><time><elapsed unit="s">2</elapsed></time></thread>
<thread id="1"><time><elapsed unit="s">1</elapsed></time></thread></process>
<process id="1"><thread id="0"><time><elapsed unit="s">4</elapsed></time></thread></process>
</spawn></information>
<information item="cpupa"><spawn id="0">
<process id="0"><thread id="0"><cpupa><execution_time unit="s">2</execution_time><gflops unit="GFLOPS">3</gflops>
<mem_throughput unit="GB/s">102.4</mem_throughput><mem_throughput_peak_ratio unit="%">10</mem_throughput_peak_ratio></cpupa></thread>
<thread id="1"><cpupa><execution_time unit="s">1</execution_time><gflops unit="GFLOPS">2</gflops>
<mem_throughput unit="GB/s">40.96</mem_throughput><mem_throughput_peak_ratio unit="%">4</mem_throughput_peak_ratio></cpupa></thread></process>
<process id="1"><thread id="0"><cpupa><execution_time unit="s">4</execution_time><gflops unit="GFLOPS">1</gflops>
<mem_throughput unit="GB/s">20.48</mem_throughput><mem_throughput_peak_ratio unit="%">2</mem_throughput_peak_ratio></cpupa></thread></process>
</spawn></information>
<information item="cost"><spawn id="0">
<process id="0"><thread id="0"><cost><procedures>
<procedure func="f&lt;int&gt;" start="1" end="9"><procedure_base_cost unit="hits">15</procedure_base_cost>
<procedure_barrier_cost unit="hits">1</procedure_barrier_cost><procedure_mpi_cost unit="hits">3</procedure_mpi_cost></procedure>
<procedure func=""><procedure_base_cost unit="hits">5</procedure_base_cost></procedure></procedures>
<loops><loop func="f&lt;int&gt;" start="2" end="8" nest="1" kind="FOR" exec="OpenMP">
<loop_base_cost unit="hits">7</loop_base_cost></loop></loops>
<lines><line func="f&lt;int&gt;" line_number="0"><line_base_cost unit="hits">6</line_base_cost></line></lines></cost></thread>
<thread id="1"><cost><procedures><procedure func="f&lt;int&gt;" start="1" end="9">
<procedure_base_cost unit="hits">10</procedure_base_cost></procedure></procedures></cost></thread></process>
<process id="1"><thread id="0"><cost><procedures><procedure func="f&lt;int&gt;" start="1" end="9">
<procedure_base_cost unit="hits">20</procedure_base_cost></procedure></procedures></cost></thread></process>
</spawn></information>
<information item="call"><spawn id="0"><process id="0"><thread id="0"><call><frames>
<frame func="lost" unknown="true"><procedure_cost unit="hits">2</procedure_cost></frame>
<frame func="main"><frame func="f&lt;int&gt;"><procedure_cost unit="hits">14</procedure_cost>
<frame func="deep" unknown="true"><procedure_cost unit="hits">3</procedure_cost></frame></frame>
<procedure_cost unit="hits">1</procedure_cost></frame>
</frames></call></thread></process></spawn></information>
</profile>
