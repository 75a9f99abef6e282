<?xml version="1.0" encoding="UTF-8"?>
<!-- Synthetic. -->
<profile type="fapp" version="4.2.5" output_version="1.0">
<environment>
<measured_time unit="date">2024-02-29T01:02:03</measured_time>
<type_of_program program="MPI+Thread(OpenMP+AUTO)"/><vector_length vlen="512"/>
<spawn id="0"><process id="0">
<host name="node"/><frequency unit="MHz">2000</frequency><cntfrq unit="Hz">100000000</cntfrq>
<thread id="0"><cmg id="0"/><core id="12"/></thread><thread id="1"><cmg id="1"/><core id="24"/></thread>
</process></spawn>
</environment>
<information item="advanced">
<region name="a&lt;b" id="-1"><spawn id="0"><process id="0">
<time><elapsed unit="s">3.0</elapsed></time>
<thread id="1"><call_count>2</call_count><cpupa>
<event name="CNTVCT">300000000</event><event name="PMCCNTR">6000000000</event>
<event name="0x0011">5</event><event name="0x80c0">70</event><event name="-">0</event></cpupa></thread>
<thread id="0"><call_count>2</call_count><cpupa>
<event name="0X000080C0">30</event><event name="0x11">4</event>
<event name="PMCCNTR">2000000000</event><event name="CNTVCT">100000000</event></cpupa></thread>
<mpi>
<function name="mpi_bcast_"><time><elapsed unit="s">0.5</elapsed><wait unit="s">0.25</wait></time>
<call_count>3</call_count><total_message_length>9000</total_message_length>
<message_length_histogram><call_count min_length="4096" max_length="65536">1</call_count>
<call_count min_length="0" max_length="4096">2</call_count></message_length_histogram></function>
<function name="MPI_Startall"><time><elapsed unit="s">0.125</elapsed><wait unit="s">0</wait></time>
<request><function name="MPI_Send_init"><call_count>4</call_count><total_message_length>32</total_message_length>
<message_length_histogram><call_count min_length="0">4</call_count></message_length_histogram></function>
<function name="MPI_Recv_init"><call_count>4</call_count><total_message_length>64</total_message_length>
<message_length_histogram><call_count min_length="0">4</call_count></message_length_histogram></function>
</request></function>
</mpi>
</process></spawn></region>
</information>
</profile>
