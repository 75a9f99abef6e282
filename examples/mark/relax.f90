! Fortran, marked up as for Fujitsu's fapp. The markers need no module.
!
!   gfortran -O2 relax.f90 -o relax $(pkg-config --libs proffx-mark)
!   proffx record -o prof -- ./relax
!   proffx get calls,elapsed_time,page_faults prof -T
!
! "first_touch" shows one call and a fault for each page of 8 MiB (about 2,048 of 4 KiB, fewer where the system
! hands out huge pages); "relax" shows 20 calls.
program relax
  implicit none
  integer, parameter :: n = 1024 * 1024, steps = 20
  character(len=32) :: label = "relax" ! trailing blanks are no part of a name
  real(8), allocatable :: u(:)
  integer :: i, step

  allocate(u(n))
  call fapp_start("first_touch", 1, 0)
  do i = 1, n
    u(i) = mod(i, 7)
  end do
  call fapp_stop("first_touch", 1, 0)

  do step = 1, steps
    call fapp_start(label, 1, 0)
    do i = 2, n - 1
      u(i) = (u(i - 1) + u(i + 1)) / 2
    end do
    call fapp_stop("relax", 1, 0)
  end do
  print '(a, f6.3)', "centre: ", u(n / 2)
  deallocate(u)
end program relax
