#pragma once

// Short vectors for the calls that a game makes per object. The compiler's vector types are portable; the few
// operations that they lack have an SSE2 form and a plain one.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace corsac::draw {

using Pair = double __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));
using Ints = int __attribute__((vector_size(16)));

template <class Vector>
Vector load(const void* from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
}

inline Floats lower(Floats a, Floats b) { return a < b ? a : b; }
inline Floats higher(Floats a, Floats b) { return a > b ? a : b; }

// The first three rows of the matrix with these columns.
inline std::array<std::array<float, 4>, 3> rowsOf(Floats a, Floats b, Floats c, Floats d) {
    const Floats ab = __builtin_shufflevector(a, b, 0, 4, 1, 5), cd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    const std::array<Floats, 3> rows{__builtin_shufflevector(ab, cd, 0, 1, 4, 5),
                                     __builtin_shufflevector(ab, cd, 2, 3, 6, 7),
                                     __builtin_shufflevector(__builtin_shufflevector(a, b, 2, 6, 3, 7),
                                                             __builtin_shufflevector(c, d, 2, 6, 3, 7), 0, 1, 4, 5)};
    return __builtin_bit_cast(std::array<std::array<float, 4>, 3>, rows);
}

// Starts to fetch what lies `bytes` past `from`, which need not exist, into the second level of the cache.
inline void prefetch(const void* from, std::size_t bytes) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(from) + bytes), 0, 2);
}

// Likewise for memory that other cores read last, and that is about to be written. Only this kind of fetch takes it
// from their caches, which each store would otherwise wait for.
template <std::size_t Bytes>
void prefetchToWrite(const void* from) {
#ifdef __x86_64__
    // Compilers leave the instruction out, though processors without it ignore it.
    asm("prefetchw %c1(%0)" : : "r"(from), "i"(Bytes));
#else
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(from) + Bytes), 1);
#endif
}

// NOLINTBEGIN(portability-simd-intrinsics)

inline Floats floatsOf(Pair low, Pair high) {
#ifdef __SSE2__
    return _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
#else
    return Floats{float(low[0]), float(low[1]), float(high[0]), float(high[1])};
#endif
}

// Whether any lane is negative, as one is where a comparison held.
inline bool any(Ints lanes) {
#ifdef __SSE2__
    return _mm_movemask_ps(__builtin_bit_cast(__m128, lanes)) != 0;
#else
    return (lanes[0] | lanes[1] | lanes[2] | lanes[3]) < 0;
#endif
}

// Whether a comparison held in every lane.
inline bool all(Ints lanes) {
#ifdef __SSE2__
    return _mm_movemask_ps(__builtin_bit_cast(__m128, lanes)) == 15;
#else
    return (lanes[0] & lanes[1] & lanes[2] & lanes[3]) < 0;
#endif
}

// Rounds towards zero. What is NaN or does not fit comes out negative.
inline Ints intsOf(Pair low, Pair high) {
#ifdef __SSE2__
    return __builtin_bit_cast(Ints, _mm_unpacklo_epi64(_mm_cvttpd_epi32(low), _mm_cvttpd_epi32(high)));
#else
    const auto whole = [](double value) { return value > -1 && value < 2147483648.0 ? static_cast<int>(value) : -1; };
    return Ints{whole(low[0]), whole(low[1]), whole(high[0]), whole(high[1])};
#endif
}

// Each lane clamped to a byte, the first lowest.
inline std::uint32_t bytesOf(Ints lanes) {
#ifdef __SSE2__
    const __m128i words = _mm_packs_epi32(__builtin_bit_cast(__m128i, lanes), __builtin_bit_cast(__m128i, lanes));
    return _mm_cvtsi128_si32(_mm_packus_epi16(words, words));
#else
    std::uint32_t bytes = 0;
    for (int i = 0; i < 4; ++i) bytes |= static_cast<std::uint32_t>(std::clamp<int>(lanes[i], 0, 255)) << 8 * i;
    return bytes;
#endif
}

// Each lane as 16 bits, which it must fit.
inline Ints shortsOf(Ints low, Ints high) {
#ifdef __SSE2__
    return __builtin_bit_cast(Ints,
                              _mm_packs_epi32(__builtin_bit_cast(__m128i, low), __builtin_bit_cast(__m128i, high)));
#else
    const auto pair = [](int first, int second) { return (first & 0xffff) | second << 16; };
    return Ints{pair(low[0], low[1]), pair(low[2], low[3]), pair(high[0], high[1]), pair(high[2], high[3])};
#endif
}

// Writes to 16-aligned memory without first reading it into the cache. Call `endStreaming` before another thread reads.
inline void stream(void* to, Ints lanes) {
#ifdef __SSE2__
    _mm_stream_si128(static_cast<__m128i*>(to), __builtin_bit_cast(__m128i, lanes));
#else
    *static_cast<Ints*>(to) = lanes;
#endif
}

inline void endStreaming() {
#ifdef __SSE2__
    _mm_sfence();
#endif
}

// NOLINTEND(portability-simd-intrinsics)

inline Floats magnitude(Floats lanes) {
    return __builtin_bit_cast(Floats, __builtin_bit_cast(Ints, lanes) & 0x7fffffff);
}

}  // namespace corsac::draw
