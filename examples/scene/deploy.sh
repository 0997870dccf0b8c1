printf 'TARGET {staging|production} ~ '
read -r target
echo "deployed to $target"
