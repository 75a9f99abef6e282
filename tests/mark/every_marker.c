/* Calls every function of the markers' headers. */
#include <fj_tool/fapp.h>
#include <fj_tool/fipp.h>
#include <proffx_mark.h>

int main(void) {
    int was_active = proffx_mark_active();
    fipp_start();
    for (int step = 0; step < 3; step++) {
        proffx_mark_begin("step");
        fapp_start("kernel", 7, 0);
        fapp_stop("kernel", 7, 0);
        proffx_mark_pause();
        proffx_mark_resume();
        proffx_mark_end("step");
    }
    fipp_stop();
    proffx_mark_detach();
    return was_active && !proffx_mark_active() ? 0 : 1;
}
