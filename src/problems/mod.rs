//! The problems. Each is a folder of the same shape, and imports no other.

pub mod interpreter;
pub mod numpuzz;
pub mod yuanfen;

/// An array of an expression's value for each problem, with the given name bound to its type.
///
/// This is the one list of the problems.
///
/// ```
/// use twinjudge::{each_problem, problem::Problem};
///
/// assert!(each_problem!(P => P::NUMBER).contains(&10033));
/// ```
#[macro_export]
macro_rules! each_problem {
    ($P:ident => $body:expr) => {
        $crate::each_problem!($P => $body;
            interpreter::Interpreter,
            yuanfen::YuanFen,
            numpuzz::NumPuzz,
        )
    };
    ($P:ident => $body:expr; $($module:ident::$problem:ident,)*) => {
        [$({
            type $P = $crate::problems::$module::$problem;
            $body
        }),*]
    };
}
