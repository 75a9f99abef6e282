// A pybind11 module that marks its own kernel.
#include <proffx_mark.h>
#include <pybind11/pybind11.h>

namespace {

// Ends the region also when an exception leaves the scope.
class Region {
  public:
    explicit Region(const char *name) : name_(name) {
        proffx_mark_begin(name_);
    }
    ~Region() {
        proffx_mark_end(name_);
    }
    Region(const Region &) = delete;
    Region &operator=(const Region &) = delete;

  private:
    const char *name_;
};

double integrate(long steps) {
    const Region region("integrate");
    const double width = 1.0 / static_cast<double>(steps);
    double sum = 0;
    for (long i = 0; i < steps; i++) {
        const double x = (static_cast<double>(i) + 0.5) * width;
        sum += 4 / (1 + x * x);
    }
    return sum * width;
}

} // namespace

PYBIND11_MODULE(kernel, module) {
    module.def("integrate", &integrate, pybind11::arg("steps"), "Pi by the midpoint rule");
}
