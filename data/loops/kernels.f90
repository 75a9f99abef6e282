! A synthetic program: the listing and the profiles beside it were made up to fit it.
module kernels
  implicit none
contains

  subroutine triad(n, a, b, c, s)
    integer, intent(in) :: n
    real(8), intent(in) :: b(n), c(n), s
    real(8), intent(out) :: a(n)
    integer :: i
    call fapp_start("stream_triad", 1, 0)
    !$omp parallel do
    do i = 1, n
      a(i) = b(i) + s * c(i)
    end do
    call fapp_stop("stream_triad", 1, 0)
  end subroutine triad

  subroutine dense(n, m, c, x, y, z)
    integer, intent(in) :: n, m
    real(8), intent(in) :: c(12, 3), x(n, m)
    real(8), intent(out) :: y(n, m), z(n, m)
    real(8) :: t, p, q, r
    integer :: i, j, k
    call fapp_start("dense_kernel", 2, 0)
    !$omp parallel do private(t, p, q, r)
    do j = 1, m
      do i = 1, n
        t = x(i, j)
        p = 0; q = 0; r = 0
        do k = 1, 12
          p = p * t + c(k, 1)
          q = q * t + c(k, 2)
          r = r * t + c(k, 3)
        end do
        y(i, j) = p * q + r
        z(i, j) = p - q * r
      end do
    end do
    call fapp_stop("dense_kernel", 2, 0)
  end subroutine dense

  subroutine sparse(n, first, column, v, x, y)
    integer, intent(in) :: n, first(n + 1), column(*)
    real(8), intent(in) :: v(*), x(*)
    real(8), intent(out) :: y(n)
    real(8) :: s
    integer :: i, k
    call fapp_start("sparse_rows", 3, 0)
    !$omp parallel do private(s)
    do i = 1, n
      s = 0
      do k = first(i), first(i + 1) - 1
        s = s + v(k) * x(column(k))
      end do
      y(i) = s
    end do
    call fapp_stop("sparse_rows", 3, 0)
  end subroutine sparse

  subroutine add_halo(n, cell, halo, y)
    integer, intent(in) :: n, cell(n) ! no cell occurs twice
    real(8), intent(in) :: halo(n)
    real(8), intent(inout) :: y(*)
    integer :: i
    do i = 1, n
      y(cell(i)) = y(cell(i)) + halo(i)
    end do
  end subroutine add_halo

end module kernels
